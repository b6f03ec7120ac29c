TITLE = "Teplitz & Kling, Validating a frequently used poker-playing heuristic"
