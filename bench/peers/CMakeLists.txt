cmake_minimum_required(VERSION 3.16)
project(pcl-peer C CXX)

find_package(PCL 1.12 REQUIRED COMPONENTS common features filters io recognition)
find_package(OpenMP REQUIRED)

# CMake records the libraries' folders in the binary, so it runs outside the environment that built it.
add_executable(pcl-peer pcl.cpp)
target_compile_features(pcl-peer PRIVATE cxx_std_17)
target_link_libraries(pcl-peer PRIVATE ${PCL_LIBRARIES} OpenMP::OpenMP_CXX)
