"""Aligns each pair of a JSON list with Open3D at its `peerVoxel`, and prints a JSON line a pair.

    micromamba create -p ./open3d -c conda-forge python=3.12 open3d
    POINTSIGHT_OPEN3D=./open3d/bin/python npm run bench -- align

The radii and limits are those of Open3D's global registration tutorial. ICP runs on the thinned clouds, which is
quicker than the tutorial's run on the whole ones. Times leave out reading the files.
"""

import json
import sys
import time

import open3d as o3d

registration = o3d.pipelines.registration
Neighbours = o3d.geometry.KDTreeSearchParamHybrid


def with_normals(cloud, voxel):
    cloud.estimate_normals(Neighbours(2 * voxel, 30))
    return cloud


def refine(source, target, reach, **start):
    estimation = registration.TransformationEstimationPointToPlane()
    return registration.registration_icp(source, target, reach, estimation_method=estimation, **start)


def ransac(source, target, voxel):
    clouds = [with_normals(cloud, voxel) for cloud in (source, target)]
    features = [registration.compute_fpfh_feature(cloud, Neighbours(5 * voxel, 100)) for cloud in clouds]
    checkers = [
        registration.CorrespondenceCheckerBasedOnEdgeLength(0.9),
        registration.CorrespondenceCheckerBasedOnDistance(1.5 * voxel),
    ]
    coarse = registration.registration_ransac_based_on_feature_matching(
        *clouds,
        *features,
        mutual_filter=True,
        max_correspondence_distance=1.5 * voxel,
        checkers=checkers,
        criteria=registration.RANSACConvergenceCriteria(100_000, 0.999),
    )
    return refine(*clouds, voxel, init=coarse.transformation)


def icp_plane(source, target, voxel):
    return refine(source, with_normals(target, voxel), 4 * voxel)


align = {"ransac": ransac, "icp-plane": icp_plane}[sys.argv[1]]
# Warnings would go to stdout.
o3d.utility.set_verbosity_level(o3d.utility.VerbosityLevel.Error)
with open(sys.argv[2], encoding="utf-8") as file:
    pairs = json.load(file)
for pair in pairs:
    whole = [o3d.io.read_point_cloud(pair[end]) for end in ("source", "target")]
    started = time.perf_counter()
    result = align(*(cloud.voxel_down_sample(pair["peerVoxel"]) for cloud in whole), pair["peerVoxel"])
    ms = 1000 * (time.perf_counter() - started)
    print(json.dumps({"targetFromSource": result.transformation.tolist(), "ms": ms}))
