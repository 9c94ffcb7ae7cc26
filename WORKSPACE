workspace(name = "asc_sdk")

load("//bazel:repositories.bzl", "asc_workspace")

asc_workspace()
