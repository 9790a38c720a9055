"""An agent's work on a task: assessment, prompts, citations and invitations."""
