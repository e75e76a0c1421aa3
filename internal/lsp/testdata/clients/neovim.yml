# The standard library that selene.toml names.
base: lua51
globals:
  vim:
    any: true
