"""What `best` needs to inflect: its proposer, and the models of edits that the proposer uses."""
