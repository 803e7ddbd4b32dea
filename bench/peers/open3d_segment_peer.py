"""Removes the largest plane of each scan of a JSON list with Open3D, clusters the rest, and prints a JSON line a scan.

    POINTSIGHT_OPEN3D=./open3d/bin/python npm run bench -- segmentation

It runs on the whole scan and on one thinned to half the gap, with lengths chosen for each scan. Times are the best of
three, and leave out reading the file.
"""

import json
import sys
import timeit

import open3d as o3d


def segment(cloud, scan):
    _, plane = cloud.segment_plane(scan["distance"], ransac_n=3, num_iterations=1000)
    return cloud.select_by_index(plane, invert=True).cluster_dbscan(scan["gap"], min_points=5)


def best_ms(run):
    return 1000 * min(timeit.repeat(run, number=1, repeat=3))


with open(sys.argv[1], encoding="utf-8") as file:
    scans = json.load(file)
for scan in scans:
    whole = o3d.io.read_point_cloud(scan["path"])
    times = {
        "wholeMs": best_ms(lambda: segment(whole, scan)),
        "thinnedMs": best_ms(lambda: segment(whole.voxel_down_sample(scan["gap"] / 2), scan)),
    }
    print(json.dumps(times))
