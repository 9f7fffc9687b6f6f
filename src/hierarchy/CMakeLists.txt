cairnway_add_layer(hierarchy LAYERS core search grid LIBRARIES hwy::hwy)
