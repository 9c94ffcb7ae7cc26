"""ACL, the host's interface to a device: CANN's for an NPU, or the CPU model's."""
