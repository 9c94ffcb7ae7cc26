"""What the driver learns from Ascend C text with no compiler."""
