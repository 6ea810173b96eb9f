"""What is judged: the rubric and its arithmetic, the library and the presets."""
