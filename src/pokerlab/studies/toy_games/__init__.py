TITLE = "From the AKQ Game to the [0, 1] Game"
