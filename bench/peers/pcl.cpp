// Times native PCL on the benchmark's jobs. Each subcommand prints one line of JSON. Its `ms` leaves out file reading
// and writing, except for `read`, which times nothing else.

#include <pcl/features/fpfh_omp.h>
#include <pcl/features/normal_3d_omp.h>
#include <pcl/filters/voxel_grid.h>
#include <pcl/io/pcd_io.h>
#include <pcl/recognition/implicit_shape_model.h>

// PCL's libraries hold no instances of these templates for the tutorial's descriptor type.
#include <pcl/features/impl/fpfh.hpp>
#include <pcl/features/impl/fpfh_omp.hpp>
#include <pcl/recognition/impl/implicit_shape_model.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

// The settings of PCL's Implicit Shape Model tutorial. FPFH fills only the first 33 of its 153 descriptor values.
constexpr int DESCRIPTOR_SIZE = 153;
constexpr double NORMAL_RADIUS = 25;
constexpr double FEATURE_RADIUS = 30;
constexpr float SAMPLING_SIZE = 2;
constexpr unsigned CLUSTERS = 184;
constexpr double SUPPRESSION_RADIUS_IN_SIGMAS = 10;

using Point = pcl::PointXYZ;
using Cloud = pcl::PointCloud<Point>;
using Normals = pcl::PointCloud<pcl::Normal>;
using Ism = pcl::ism::ImplicitShapeModelEstimation<DESCRIPTOR_SIZE, Point, pcl::Normal>;
using Model = pcl::features::ISMModel;

class Stopwatch {
 public:
  // Milliseconds since construction or the previous lap.
  double lap() {
    const auto previous = start;
    start = std::chrono::steady_clock::now();
    return std::chrono::duration<double, std::milli>(start - previous).count();
  }

 private:
  std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
};

Cloud::Ptr loadCloud(const std::string& path) {
  auto cloud = pcl::make_shared<Cloud>();
  if (pcl::io::loadPCDFile(path, *cloud) < 0) throw std::runtime_error("Cannot read " + path);
  return cloud;
}

Normals::Ptr estimateNormals(const Cloud::Ptr& cloud, double radius) {
  pcl::NormalEstimationOMP<Point, pcl::Normal> estimator;
  estimator.setRadiusSearch(radius);
  estimator.setInputCloud(cloud);
  auto normals = pcl::make_shared<Normals>();
  estimator.compute(*normals);
  return normals;
}

void applyTutorialSettings(Ism& ism) {
  auto fpfh = pcl::make_shared<pcl::FPFHEstimationOMP<Point, pcl::Normal, pcl::Histogram<DESCRIPTOR_SIZE>>>();
  fpfh->setRadiusSearch(FEATURE_RADIUS);
  ism.setFeatureEstimator(fpfh);
  ism.setSamplingSize(SAMPLING_SIZE);
  ism.setNumberOfClusters(CLUSTERS);
}

// Each cloud is a class, numbered by its position from 0.
void train(std::string modelPath, const std::vector<std::string>& cloudPaths) {
  std::vector<Cloud::Ptr> clouds;
  for (const auto& path : cloudPaths) clouds.push_back(loadCloud(path));
  std::vector<unsigned> classes(clouds.size());
  std::iota(classes.begin(), classes.end(), 0);

  Stopwatch stopwatch;
  std::vector<Normals::Ptr> normals;
  for (const auto& cloud : clouds) normals.push_back(estimateNormals(cloud, NORMAL_RADIUS));
  Ism ism;
  applyTutorialSettings(ism);
  ism.setTrainingClouds(clouds);
  ism.setTrainingNormals(normals);
  ism.setTrainingClasses(classes);
  auto model = pcl::make_shared<Model>();
  if (!ism.trainISM(model)) throw std::runtime_error("Training failed");
  const double ms = stopwatch.lap();

  if (!model->saveModelToFile(modelPath)) throw std::runtime_error("Cannot write " + modelPath);
  std::printf("{\"classes\":%u,\"keypoints\":%u,\"ms\":%.3f}\n", model->number_of_classes_,
              model->number_of_visual_words_, ms);
}

// `center` and `density` are those of the strongest peak, or null when the class got no votes.
void detect(std::string modelPath, int classIndex, const std::string& cloudPath) {
  auto model = pcl::make_shared<Model>();
  if (!model->loadModelFromfile(modelPath)) throw std::runtime_error("Cannot read " + modelPath);
  if (classIndex < 0 || classIndex >= static_cast<int>(model->number_of_classes_)) {
    throw std::runtime_error(modelPath + " has no class " + std::to_string(classIndex));
  }
  const double sigma = model->sigmas_[classIndex];
  const auto cloud = loadCloud(cloudPath);

  Stopwatch stopwatch;
  Ism ism;
  applyTutorialSettings(ism);
  const auto votes = ism.findObjects(model, cloud, estimateNormals(cloud, NORMAL_RADIUS), classIndex);
  std::vector<pcl::ISMPeak, Eigen::aligned_allocator<pcl::ISMPeak>> peaks;
  if (votes->getNumberOfVotes() > 0) {
    votes->findStrongestPeaks(peaks, classIndex, SUPPRESSION_RADIUS_IN_SIGMAS * sigma, sigma);
  }
  const double ms = stopwatch.lap();

  std::printf("{\"class\":%d,\"votes\":%u,", classIndex, votes->getNumberOfVotes());
  if (peaks.empty()) {
    std::printf("\"center\":null,\"density\":null,");
  } else {
    const auto& strongest = peaks.front();
    std::printf("\"center\":[%g,%g,%g],\"density\":%g,", strongest.x, strongest.y, strongest.z, strongest.density);
  }
  std::printf("\"ms\":%.3f}\n", ms);
}

// `points` counts what the voxel grid leaves.
void features(const std::string& cloudPath, float voxel, double normalRadius, double featureRadius) {
  const auto cloud = loadCloud(cloudPath);

  Stopwatch stopwatch;
  pcl::VoxelGrid<Point> grid;
  grid.setLeafSize(voxel, voxel, voxel);
  grid.setInputCloud(cloud);
  auto sampled = pcl::make_shared<Cloud>();
  grid.filter(*sampled);
  const double voxelMs = stopwatch.lap();

  const auto normals = estimateNormals(sampled, normalRadius);
  const double normalsMs = stopwatch.lap();

  pcl::FPFHEstimationOMP<Point, pcl::Normal, pcl::FPFHSignature33> fpfh;
  fpfh.setRadiusSearch(featureRadius);
  fpfh.setInputCloud(sampled);
  fpfh.setInputNormals(normals);
  pcl::PointCloud<pcl::FPFHSignature33> descriptors;
  fpfh.compute(descriptors);
  const double fpfhMs = stopwatch.lap();

  std::printf("{\"points\":%zu,\"voxelMs\":%.3f,\"normalsMs\":%.3f,\"fpfhMs\":%.3f,\"ms\":%.3f}\n", descriptors.size(),
              voxelMs, normalsMs, fpfhMs, voxelMs + normalsMs + fpfhMs);
}

// `points` counts the rows with finite coordinates.
void timeReading(const std::string& cloudPath) {
  Stopwatch stopwatch;
  const auto cloud = loadCloud(cloudPath);
  const double ms = stopwatch.lap();
  std::printf("{\"points\":%td,\"ms\":%.3f}\n", std::count_if(cloud->begin(), cloud->end(), pcl::isFinite<Point>), ms);
}

}  // namespace

int main(int argc, char** argv) try {
  const std::string command = argc > 1 ? argv[1] : "";
  if (command == "train" && argc >= 4) {
    train(argv[2], std::vector<std::string>(argv + 3, argv + argc));
  } else if (command == "detect" && argc == 5) {
    detect(argv[2], std::stoi(argv[3]), argv[4]);
  } else if (command == "features" && argc == 6) {
    features(argv[2], std::stof(argv[3]), std::stod(argv[4]), std::stod(argv[5]));
  } else if (command == "read" && argc == 3) {
    timeReading(argv[2]);
  } else {
    std::fputs(
        "Usage: pcl-peer train MODEL CLOUD...\n"
        "       pcl-peer detect MODEL CLASS CLOUD\n"
        "       pcl-peer features CLOUD VOXEL NORMAL_RADIUS FEATURE_RADIUS\n"
        "       pcl-peer read CLOUD\n",
        stderr);
    return 2;
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
