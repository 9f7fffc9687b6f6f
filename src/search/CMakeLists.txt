cairnway_add_layer(search LAYERS core)
