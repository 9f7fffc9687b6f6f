cairnway_add_layer(graph LAYERS core search LIBRARIES hwy::hwy)
