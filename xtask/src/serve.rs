//! Just enough of a web server to try the page on this machine.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Component, Path};
use std::{fs, thread};

use anyhow::{Context, Result};

const LONGEST_REQUEST: u64 = 64 << 10;

/// Serves until the process is ended. Port 0 takes any that is free.
pub fn folder(folder: &Path, port: u16) -> Result<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .with_context(|| format!("cannot listen on port {port}; name another after --serve"))?;
    println!("http://{}/", listener.local_addr()?);
    thread::scope(|scope| {
        for stream in listener.incoming().flatten() {
            // Browsers open connections that they may never use, and drop others halfway.
            scope.spawn(move || answer(&stream, folder).ok());
        }
    });
    Ok(())
}

fn answer(mut stream: &TcpStream, folder: &Path) -> io::Result<()> {
    let lines = BufReader::new(stream.take(LONGEST_REQUEST)).lines();
    let head = Vec::from_iter(lines.map_while(|line| line.ok().filter(|it| !it.is_empty())));
    let target = head.first().and_then(|line| line.split([' ', '?']).nth(1));
    let name = target.and_then(|it| it.strip_prefix('/'));
    let name = Path::new(name.filter(|it| !it.is_empty()).unwrap_or("index.html"));
    let is_inside = (name.components()).all(|part| matches!(part, Component::Normal(_)));
    let (status, body) = match is_inside.then(|| fs::read(folder.join(name))) {
        Some(Ok(body)) => ("200 OK", body),
        _ => ("404 Not Found", Vec::new()),
    };
    let kind = match name.extension().and_then(|it| it.to_str()) {
        Some("html") => "text/html",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("svg") => "image/svg+xml",
        Some("wasm") => "application/wasm",
        _ => "text/plain",
    };
    let length = body.len();
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n"
    );
    stream.write_all(&[head.as_bytes(), &body].concat())
}
