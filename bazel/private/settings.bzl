"""Flags for Bazel's command line."""

SettingInfo = provider("The value of a flag.", fields = ["value"])

def _string_flag_impl(ctx):
    value = ctx.build_setting_value
    if ctx.attr.values and value not in ctx.attr.values:
        fail("--%s is %r. Give %s." % (ctx.label, value, " or ".join(ctx.attr.values)))
    return SettingInfo(value = value)

string_flag = rule(
    _string_flag_impl,
    attrs = {"values": attr.string_list(doc = "Those that it takes, unless it takes any.")},
    build_setting = config.string(flag = True),
)
