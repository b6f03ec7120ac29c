TITLE = "The solved game"
