"""What a kernel is made from: the text of its functions, and the Python values that they read."""
