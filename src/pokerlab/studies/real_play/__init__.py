TITLE = "Real play: a simulated field, public hands, and your own"
