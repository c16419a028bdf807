//! Commands that read, with their replies unwrapped.

use crate::protocol::{Answer, Backlog, Cluster, Command, Explanation, GroupInfo, Listing, Question, Reply, Stats};
use crate::timer::{Figures, Name, Time, Window};

/// A way to a scheduler. An error says what failed, where, and what to do.
pub trait Ask {
    fn call(&mut self, command: Command) -> Result<Reply, String>;

    fn ask(&mut self, question: Question) -> Result<Answer, String> {
        let Reply::Answer(answer) = self.call(Command::Ask(question))? else { return unexpected() };
        Ok(*answer)
    }

    fn stats(&mut self) -> Result<Stats, String> {
        let Reply::Stats(stats) = self.call(Command::Stats)? else { return unexpected() };
        Ok(*stats)
    }

    fn explain(&mut self, id: Name) -> Result<Option<Explanation>, String> {
        let Answer::Explanation(found) = self.ask(Question::Explanation(id))? else { return unexpected() };
        Ok(found.map(|explanation| *explanation))
    }

    fn groups(&mut self, from: Name, limit: usize) -> Result<Listing<GroupInfo>, String> {
        let Answer::Groups(groups) = self.ask(Question::Groups { from, limit })? else { return unexpected() };
        Ok(groups)
    }

    fn backlog(&mut self) -> Result<Backlog, String> {
        let Answer::Backlog(backlog) = self.ask(Question::Backlog)? else { return unexpected() };
        Ok(backlog)
    }

    fn activity(&mut self, window: Window) -> Result<Vec<(Time, Figures)>, String> {
        let Answer::Activity(steps) = self.ask(Question::Activity(window))? else { return unexpected() };
        Ok(steps)
    }

    fn cluster(&mut self) -> Result<Option<Cluster>, String> {
        let Answer::Cluster(cluster) = self.ask(Question::Cluster)? else { return unexpected() };
        Ok(cluster)
    }

    fn totals(&mut self) -> Result<Figures, String> {
        let Answer::Totals(totals) = self.ask(Question::Totals)? else { return unexpected() };
        Ok(totals)
    }
}

impl<F: FnMut(Command) -> Result<Reply, String>> Ask for F {
    fn call(&mut self, command: Command) -> Result<Reply, String> {
        self(command)
    }
}

pub fn unexpected<T>() -> Result<T, String> {
    Err("The scheduler gave a reply that does not fit the question; shut it down, so that it starts afresh".into())
}
