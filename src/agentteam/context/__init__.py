"""What `agentteam context` drafts for the rules file, and how that joins the text that people wrote."""
