cairnway_add_layer(hierarchy LAYERS core search mesh grid LIBRARIES hwy::hwy)
