seed: 2007
