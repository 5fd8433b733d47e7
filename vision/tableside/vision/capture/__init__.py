"""Getting pictures from files, cameras and streams."""
