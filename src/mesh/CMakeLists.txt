cairnway_add_layer(mesh LAYERS core search)
