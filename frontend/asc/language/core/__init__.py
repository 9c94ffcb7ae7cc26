"""The parts of the language that are not APIs of Ascend C."""
