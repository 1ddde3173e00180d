"""Picture files, still and animated: PNG, GIF and the rest. Read `reader` first."""
