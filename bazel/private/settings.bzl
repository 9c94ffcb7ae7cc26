"""Flags for Bazel's command line."""

SettingInfo = provider("The value of a flag.", fields = ["value"])

def _string_flag_impl(ctx):
    return SettingInfo(value = ctx.build_setting_value)

string_flag = rule(_string_flag_impl, build_setting = config.string(flag = True))
