cairnway_add_layer(engine LAYERS core search graph grid mesh hierarchy motion)
