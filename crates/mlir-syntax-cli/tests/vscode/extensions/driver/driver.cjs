const {connect} = require('node:net');
const {createInterface} = require('node:readline');
const vscode = require('vscode');

async function serve(socket) {
  for await (const line of createInterface({input: socket})) {
    const [source, ...parameters] = JSON.parse(line);
    const run = async () => ({value: await (0, eval)(`(${source})`)(vscode, ...parameters)});
    socket.write(`${JSON.stringify(await run().catch(error => ({error: error.stack})))}\n`);
  }
}

exports.activate = () => void serve(connect(process.env.DRIVER_SOCKET));
