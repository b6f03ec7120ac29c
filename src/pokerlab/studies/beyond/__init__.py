TITLE = "Beyond the paper"
