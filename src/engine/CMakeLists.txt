cairnway_add_layer(engine MERGED LAYERS core search graph grid mesh hierarchy motion)
