cairnway_add_layer(motion LAYERS core search grid)
