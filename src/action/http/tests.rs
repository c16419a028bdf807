//! What the phpt suite cannot stage: a webhook that is delivered on loopback, and races on one connection.

use super::*;
use crate::sign;
use std::net::IpAddr;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

const OK: &[u8] = b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok";

fn loopback_only(address: IpAddr) -> bool {
    address.is_loopback()
}

async fn server() -> (TcpListener, Http) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let host = listener.local_addr().unwrap().to_string();
    (listener, Http { url: format!("http://{host}/"), host, method: None, headers: Vec::new(), body: None })
}

fn webhook_to(host: String) -> Webhook {
    Webhook { url: format!("http://{host}/hook"), host, json: r#"{"größe":1}"#.into(), key: "keys".into() }
}

async fn read_until(stream: &mut TcpStream, end: &str) -> String {
    let mut request = Vec::new();
    while !request.ends_with(end.as_bytes()) {
        assert_ne!(stream.read_buf(&mut request).await.unwrap(), 0);
    }
    String::from_utf8(request).unwrap()
}

async fn accept(listener: &TcpListener) -> TcpStream {
    let mut stream = listener.accept().await.unwrap().0;
    read_until(&mut stream, "\r\n\r\n").await;
    stream
}

fn was_not_called(listener: TcpListener) -> bool {
    listener.into_std().unwrap().accept().is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
}

async fn get(sender: &Sender, http: &Http) -> Ending {
    sender.request(http, &sign::sample_run(), &Control::default()).await
}

#[tokio::test(flavor = "local")]
async fn a_pooled_connection_that_the_server_closes_costs_no_failure() {
    let ((listener, http), sender) = (server().await, Sender::new([0; 32], sign::is_public));
    let serve = async {
        let mut first = accept(&listener).await;
        first.write_all(OK).await.unwrap();
        read_until(&mut first, "\r\n\r\n").await;
        drop(first);
        accept(&listener).await.write_all(OK).await.unwrap();
    };
    let twice = async {
        for _ in 0..2 {
            assert_eq!(get(&sender, &http).await.verdict, Verdict::Succeeded);
        }
    };
    tokio::join!(serve, twice);
}

#[tokio::test(flavor = "local")]
async fn a_new_connection_that_the_server_closes_is_a_failure_and_is_not_sent_again() {
    let ((listener, http), sender) = (server().await, Sender::new([0; 32], sign::is_public));
    let (ending, ()) = tokio::join!(get(&sender, &http), async { drop(accept(&listener).await) });
    assert_eq!(ending.verdict, Verdict::Failed { retry_after: 0 });
    assert!(was_not_called(listener));
}

#[tokio::test(flavor = "local")]
async fn a_run_that_is_withdrawn_while_it_connects_sends_nothing() {
    let ((listener, http), sender) = (server().await, Sender::new([0; 32], sign::is_public));
    let (run, control) = (sign::sample_run(), Control::default());
    let (ending, ()) = tokio::join!(biased; sender.request(&http, &run, &control), async { control.withdraw() });
    assert_eq!(ending.verdict, Verdict::Halted);
    assert_eq!(listener.accept().await.unwrap().0.read(&mut [0]).await.unwrap(), 0);
}

#[tokio::test(flavor = "local")]
async fn a_run_that_is_withdrawn_after_it_was_sent_goes_on() {
    let ((listener, http), sender) = (server().await, Sender::new([0; 32], sign::is_public));
    let (run, control) = (sign::sample_run(), Control::default());
    let serve = async {
        let mut stream = accept(&listener).await;
        control.withdraw();
        stream.write_all(OK).await.unwrap();
    };
    assert_eq!(tokio::join!(sender.request(&http, &run, &control), serve).0.verdict, Verdict::Succeeded);
}

#[tokio::test(flavor = "local")]
async fn a_webhook_reaches_no_inner_address_by_literal_or_by_name() {
    let ((listener, _), sender) = (server().await, Sender::new([0; 32], sign::is_public));
    for name in ["127.0.0.1", "localhost"] {
        let webhook = webhook_to(format!("{name}:{}", listener.local_addr().unwrap().port()));
        let ending = sender.webhook(&webhook, &sign::sample_run(), &Control::default()).await;
        assert_eq!(ending.verdict, Verdict::Permanent);
        assert!(ending.error.unwrap().ends_with("is not a public address"));
    }
    assert!(was_not_called(listener));
}

#[tokio::test(flavor = "local")]
async fn a_webhook_carries_its_own_signature_only_and_does_not_wait_for_an_endless_body() {
    let ((listener, http), sender) = (server().await, Sender::new([0; 32], loopback_only));
    let (webhook, run, control) = (webhook_to(http.host), sign::sample_run(), Control::default());
    let serve = async {
        let mut stream = listener.accept().await.unwrap().0;
        let request = read_until(&mut stream, &webhook.json).await;
        stream.write_all(&[b"HTTP/1.1 200 OK\r\n\r\n".as_slice(), &[b'x'; 9000]].concat()).await.unwrap();
        (request.to_lowercase(), stream)
    };
    let (ending, (request, _still_open)) = tokio::join!(sender.webhook(&webhook, &run, &control), serve);
    assert_eq!((ending.verdict, ending.result.unwrap().len()), (Verdict::Succeeded, RESULT_BYTES));
    for (name, value) in sign::webhook_headers(b"keys", &run, webhook.json.as_bytes()) {
        assert!(request.contains(&format!("\r\n{name}: {}\r\n", value.to_lowercase())), "{request}");
    }
    assert!(request.starts_with("post /hook ") && !request.contains("\nscheduler-"), "{request}");
}

#[tokio::test(flavor = "local")]
async fn a_webhook_never_gets_a_trusted_requests_connection_which_is_closed_when_idle() {
    let ((listener, http), sender) = (server().await, Sender::new([0; 32], sign::is_public));
    let serve = async {
        let mut stream = accept(&listener).await;
        stream.write_all(OK).await.unwrap();
        stream
    };
    let (_, mut kept) = tokio::join!(get(&sender, &http), serve);
    let ending = sender.webhook(&webhook_to(http.host), &sign::sample_run(), &Control::default()).await;
    assert_eq!(ending.verdict, Verdict::Permanent);
    assert_eq!(kept.read(&mut [0]).await.unwrap(), 0);
}
