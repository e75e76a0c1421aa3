// Edits a notebook through Microsoft's protocol library, whose types vouch for the shape of each message.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { pathToFileURL } from "node:url";
import lsp from "vscode-languageserver-protocol/node.js";

const server = spawn("nbcheck", ["lsp", "--stdio"], { stdio: ["pipe", "pipe", "inherit"] });
const connection = lsp.createProtocolConnection(server.stdout, server.stdin);
const notebook = pathToFileURL("churn é.ipynb").href;
let version = 0;

/** @type {(id: number) => string} */
const uriOf = (id) => `${notebook.replace("file://", "vscode-notebook-cell:")}#${id}`;
/** @type {(id: number) => lsp.NotebookCell} */
const cell = (id) => ({ kind: lsp.NotebookCellKind.Code, document: uriOf(id) });
/** @type {(text: string, id: number) => lsp.TextDocumentItem} */
const document = (text, id) => ({ uri: uriOf(id), languageId: "python", version, text });

/** @type {Map<string, lsp.Diagnostic[]>} */
const shown = new Map();
const news = new EventTarget();
connection.onNotification(lsp.PublishDiagnosticsNotification.type, ({ uri, diagnostics }) => {
  shown.set(uri, diagnostics);
  news.dispatchEvent(new Event("published"));
});
connection.listen();

/** @type {(id: number, ...rules: string[]) => Promise<lsp.Diagnostic[]>} */
async function expect(id, ...rules) {
  console.log(`waiting for [${rules.join()}] in cell ${id}`);
  for (;;) {
    const diagnostics = shown.get(uriOf(id));
    if (diagnostics?.map(({ code }) => code).join() === rules.join()) return diagnostics;
    await once(news, "published");
  }
}

/** @type {(cells: lsp.NotebookDocumentChangeEvent["cells"]) => Promise<void>} */
const change = (cells) =>
  connection.sendNotification(lsp.DidChangeNotebookDocumentNotification.type, {
    notebookDocument: { uri: notebook, version: ++version },
    change: { cells },
  });

/** @type {(id: number, edit: lsp.TextEdit) => Promise<void>} */
const apply = (id, { range, newText }) =>
  change({ textContent: [{ document: { uri: uriOf(id), version: version + 1 }, changes: [{ range, text: newText }] }] });

/** @type {(id: number, diagnostic: lsp.Diagnostic) => Promise<void>} */
async function applyFirstFix(id, diagnostic) {
  const params = { textDocument: { uri: uriOf(id) }, range: diagnostic.range, context: { diagnostics: [diagnostic] } };
  const action = (await connection.sendRequest(lsp.CodeActionRequest.type, params))?.[0];
  assert(lsp.CodeAction.is(action) && action.edit?.changes);
  await apply(id, action.edit.changes[uriOf(id)][0]);
}

const { capabilities } = await connection.sendRequest(lsp.InitializeRequest.type, { processId: null, rootUri: null, capabilities: {} });
assert.equal(capabilities.notebookDocumentSync?.notebookSelector[0].notebook, "jupyter-notebook");
await connection.sendNotification(lsp.InitializedNotification.type, {});

const sources = [
  "import pandas as pd\nfrom sklearn import model_selection, preprocessing, svm\ndf = pd.read_csv('churn.csv')",
  "X = preprocessing.StandardScaler().fit_transform(df[['tenure']])",
  "X_train, X_test, y_train, y_test = model_selection.train_test_split(X, df.churn)",
  "svm.SVC().fit(X_train, y_train).score(X_test, y_test)",
  "x = 1\r\nprint('😀', df['tenur'])",
];
await connection.sendNotification(lsp.DidOpenNotebookDocumentNotification.type, {
  notebookDocument: { uri: notebook, notebookType: "jupyter-notebook", version, cells: sources.map((_, id) => cell(id)) },
  cellTextDocuments: sources.map(document),
});

const [leak] = await expect(1, "leak-preprocessing");
assert(lsp.Diagnostic.is(leak));
assert.deepEqual(leak.relatedInformation?.map(({ location }) => location.uri), [uriOf(2), uriOf(3)]);
await applyFirstFix(1, leak);
await expect(1);

const [typo] = await expect(4, "missing-column");
assert.equal(sources[4].split("\r\n")[1].slice(typo.range.start.character, typo.range.end.character), "'tenur'");
await applyFirstFix(4, typo);
await expect(4);

const hover = await connection.sendRequest(lsp.HoverRequest.type, {
  textDocument: { uri: uriOf(3) },
  position: { line: 0, character: sources[3].indexOf("X_test") },
});
assert(lsp.Hover.is(hover) && lsp.MarkupContent.is(hover.contents));
assert.match(hover.contents.value, /Holds test rows/);

await change({ structure: { array: { start: 1, deleteCount: 0, cells: [cell(5)] }, didOpen: [document('df["', 5)] } });
await expect(5, "syntax-error");
const items = await connection.sendRequest(lsp.CompletionRequest.type, { textDocument: { uri: uriOf(5) }, position: { line: 0, character: 4 } });
assert(Array.isArray(items));
assert.deepEqual(items.map(({ label }) => label), ["tenure", "monthly_charges", "churn"]);

await change({ structure: { array: { start: 0, deleteCount: 2 }, didClose: [{ uri: uriOf(0) }, { uri: uriOf(5) }] } });
await expect(5);
await expect(1, "undefined-name", "undefined-name", "unused-suppression");

await connection.sendNotification(lsp.DidSaveNotebookDocumentNotification.type, { notebookDocument: { uri: notebook } });
await connection.sendNotification(lsp.DidCloseNotebookDocumentNotification.type, {
  notebookDocument: { uri: notebook },
  cellTextDocuments: [1, 2, 3, 4].map((id) => ({ uri: uriOf(id) })),
});
await expect(1);

await connection.sendRequest(lsp.ShutdownRequest.type);
await connection.sendNotification(lsp.ExitNotification.type);
assert.deepEqual(await once(server, "exit"), [0, null]);
