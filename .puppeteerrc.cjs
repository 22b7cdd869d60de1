// test/support/browser.js finds or installs a browser when one is first needed.
module.exports = { skipDownload: true };
