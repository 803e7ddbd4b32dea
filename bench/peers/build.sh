#!/bin/sh
# Builds bench/peers/build/pcl-peer (Release, so -O3) against the PCL that CMake finds. To use conda-forge's:
#
#   micromamba create -n pcl -c conda-forge pcl eigen libboost-devel cxx-compiler cmake make
#   micromamba run -n pcl bench/peers/build.sh
set -eu
cd "$(dirname "$0")"
cmake -S . -B build -DCMAKE_BUILD_TYPE=Release
cmake --build build
