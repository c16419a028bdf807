//! The overview's part about a shared database: its hosts, who runs what, and the inbox's bad rows.

use crate::dashboard::{Context, parts};
use crate::protocol::{Cluster, Member};
use crate::view;
use maud::{Markup, html};

const RUNS_NAMED: usize = 5;

pub fn section(context: &Context, cluster: &Cluster) -> Markup {
    html! {
        section #hosts {
            div.heading { h2 { "Hosts" } span.quiet { (view::escape(&cluster.database)) } }
            @if cluster.refused_count > 0 {
                p.alert.failed #inbox {
                    b { (view::refused_rows(cluster)) }
                    @for row in &cluster.refused { br; (view::refused_row(row)) }
                }
            }
            div.card {
                table.compact {
                    thead { tr { th { "Host" } th { "Running" } th.number { "Last seen" } } }
                    tbody { @for member in &cluster.members { (row(context, member)) } }
                }
            }
        }
    }
}

fn row(context: &Context, member: &Member) -> Markup {
    let unnamed = member.running.saturating_sub(RUNS_NAMED as u64);
    html! {
        tr id={ "host-" (member.host.owner) } {
            td.lead { (view::host(member)) }
            td {
                @if !member.is_alive { span.status.failed { "Gone" } }
                @else if member.running == 0 { span.quiet { "Idle" } }
                @for (index, run) in member.runs.iter().take(RUNS_NAMED).enumerate() {
                    @if index > 0 { ", " }
                    (parts::timer_link(context, &run.timer_id))
                }
                @if unnamed > 0 { " and " (view::count(unnamed)) " more" }
            }
            td.number { (parts::relative(context, member.host.seen_at)) }
        }
    }
}
