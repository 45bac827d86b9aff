"""Characters that were made elsewhere: on paper, or in another program."""
