TITLE = "Foote, Loser Takes All"
