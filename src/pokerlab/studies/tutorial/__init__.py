TITLE = "Estimating the outcome of a Texas hold'em game using Monte Carlo simulation"
