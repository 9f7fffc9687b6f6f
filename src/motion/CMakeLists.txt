cairnway_add_layer(motion LAYERS core search grid mesh LIBRARIES hwy::hwy)
