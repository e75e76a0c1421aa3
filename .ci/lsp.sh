# shellcheck shell=bash
# Tries the language server with Neovim and with Microsoft's protocol library, and lints the scripts that drive them.
command -v npm >/dev/null || need nodejs
need nvim
need selene
need lua-language-server
(
  cd internal/lsp/testdata/clients || exit
  step npm install --no-package-lock --no-audit --no-fund --ignore-scripts
  step npx --no -- oxlint --deny-warnings notebook.mjs
  step npx --no -- tsc
  step selene neovim.lua
  VIMRUNTIME=$(nvim --clean --headless --cmd 'lua io.write(vim.env.VIMRUNTIME)' --cmd quit) \
    step lua-language-server --check . --checklevel Warning
)
step go test -count 1 -tags integration -run RealClients ./internal/lsp
