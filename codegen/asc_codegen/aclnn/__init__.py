"""From operator definitions to their aclnn functions."""
