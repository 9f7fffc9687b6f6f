cairnway_find_library(bake recast recastnavigation/Recast.h Recast)
cairnway_add_layer(bake LAYERS core mesh)
cairnway_add_feature(bake RECAST PROVIDES "meshes from 3D levels" NEEDS "Recast (librecast-dev)"
                     LIBRARIES cairnway_external::recast SOURCES voxelise.cpp)
