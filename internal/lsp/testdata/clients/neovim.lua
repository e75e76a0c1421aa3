-- Edits files in a Neovim that is set up as docs/editors.md says.

---@param rules string the rules of all diagnostics, with commas between
---@return vim.Diagnostic[]
local function expect(rules)
  ---@return string
  local function shown()
    local codes = vim.tbl_map(function(diagnostic)
      return diagnostic.code
    end, vim.diagnostic.get(0))
    return table.concat(codes, ",")
  end
  local reached = vim.wait(30000, function()
    return shown() == rules
  end)
  assert(reached, ("got [%s], want [%s]"):format(shown(), rules))
  return vim.diagnostic.get(0)
end

---@param keys string
local function press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), "tx", false)
end

---@param name string
---@param lines string[]
local function edit(name, lines)
  vim.fn.writefile(lines, name)
  vim.cmd.edit(name)
end

local load = "import pandas as pd; df = pd.read_csv('churn.csv')"

edit("a.py", { "# %%\r", load .. "\r", "# %%\r", "print('😀', df['tenur'])\r" })
local typo = expect("missing-column")[1]
assert(vim.fn.getline(typo.lnum + 1):sub(typo.col + 1, typo.end_col) == "'tenur'", vim.inspect(typo))
press("G")
vim.lsp.buf.code_action({
  apply = true,
  filter = function(action)
    return action.isPreferred == true
  end,
})
expect("")
assert(vim.fn.getline(4) == "print('😀', df['tenure'])", vim.fn.getline(4))

press("G0fdK")
local opened = vim.wait(30000, function()
  return vim.b.lsp_floating_preview ~= nil
end)
assert(opened, "no hover")
local hover = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview), 0, -1, false)
assert(vim.list_contains(hover, "monthly_charges  number"), vim.inspect(hover))

press('Godf["<Esc>')
expect("syntax-error")
local params = { textDocument = vim.lsp.util.make_text_document_params(), position = { line = 4, character = 4 } }
local client = vim.lsp.get_clients({ name = "nbcheck" })[1]
---@type { textEdit: lsp.TextEdit }[]
local items = assert(client:request_sync("textDocument/completion", params, 30000), "no completion").result
vim.lsp.util.apply_text_edits({ items[2].textEdit }, vim.api.nvim_get_current_buf(), client.offset_encoding)
press('A"]<Esc>')
expect("")
assert(vim.fn.getline(5) == 'df["monthly_charges"]', vim.fn.getline(5))

vim.fn.writefile({ "tenure,churn", "1,0" }, "churn.csv")
expect("missing-column")

edit("b.qmd", { "Text", "```{python}", load, "df.chur", "```" })
assert(expect("missing-column")[1].lnum == 3, "wrong line in Quarto")

edit("c.md", { "---", "jupytext:", "---", "```python", "nothing", "```" })
assert(expect("undefined-name")[1].lnum == 4, "wrong line in Markdown")

edit("d.ipynb", { '{"cells": [{"cell_type": "code", "source": [', [["print(\"a\", nothing)"]], "]}]}" })
local name = expect("undefined-name")[1]
assert(vim.fn.getline(name.lnum + 1):sub(name.col + 1, name.end_col) == "nothing", vim.inspect(name))
