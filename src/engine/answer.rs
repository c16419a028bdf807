//! Answers questions, each with a bounded amount of work.

use super::{STRIDE, Tick};
use crate::protocol::{Answer, GroupInfo, Listing, Question};
use crate::store::Result;
use crate::timer::{Name, Snapshot};

impl Tick<'_> {
    pub fn answer(&mut self, question: Question) -> Result<Answer> {
        match question {
            Question::Explanation(id) => self.explain(&id).map(|found| Answer::Explanation(found.map(Box::new))),
            Question::Groups { from, limit } => self.list_groups(&from, limit).map(Answer::Groups),
            Question::Search { prefix, group, state, from, limit } => {
                let mut found = self.search(&prefix, &from, limit)?;
                found.items.retain(|timer| group.as_ref().is_none_or(|group| *group == timer.spec.group));
                found.items.retain(|timer| state.is_none_or(|state| state == timer.state));
                Ok(Answer::Search(found))
            }
            Question::Backlog => self.backlog().map(Answer::Backlog),
            Question::Activity(window) => self.activity(window).map(Answer::Activity),
            Question::Totals => self.totals().map(Answer::Totals),
            Question::FormToken(nonce) => Ok(Answer::FormToken(crate::sign::form_token(&self.ledger.meta.key, nonce))),
            Question::Cluster => self.cluster().map(Answer::Cluster),
        }
    }

    pub fn list_groups(&mut self, from: &Name, limit: usize) -> Result<Listing<GroupInfo>> {
        self.write_groups()?;
        let Listing { items, more } = self.store.groups_from(from, limit.clamp(1, STRIDE))?;
        Ok(Listing { items: items.into_iter().map(|name| self.group_info(name)).collect::<Result<_>>()?, more })
    }

    fn search(&mut self, prefix: &Name, from: &Name, limit: usize) -> Result<Listing<Snapshot>> {
        let Listing { mut items, more } = self.store.timers_with_prefix(prefix, from, limit.clamp(1, STRIDE))?;
        items.retain(|timer| !self.ledger.chores.condemns(timer));
        Ok(Listing { items: items.into_iter().map(|timer| self.snapshot(timer)).collect::<Result<_>>()?, more })
    }
}
