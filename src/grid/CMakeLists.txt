cairnway_add_layer(grid LAYERS core search LIBRARIES hwy::hwy)
