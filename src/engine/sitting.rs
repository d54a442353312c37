//! For tests of rules: a game that is given its dice and choices one at a time.

use super::{Answer, Chance, Game, Hand, Luck, Node, step};

pub(crate) struct Sitting<G: Game> {
    pub game: G,
    pub p: G::State,
    pub turns: u32,
    pub waiting: Node<G::Decision>,
    pub events: Vec<G::Event>,
}

pub(crate) fn hand(faces: &str) -> Hand {
    faces.split_whitespace().map(|face| face.parse::<u8>().unwrap()).collect()
}

impl<G: Game> Sitting<G> {
    pub fn of(game: G) -> Self {
        let start = game.start();
        Self::at(game, start)
    }

    pub fn at(game: G, mut p: G::State) -> Self {
        let (mut turns, mut events) = (0, Vec::new());
        let waiting = step(&game, &mut p, &mut turns, None, |_, event| events.push(event));
        Self { game, p, turns, waiting, events }
    }

    fn answer(&mut self, answer: Answer<G::Choice>) -> &mut Self {
        let note = |_: &G::State, event| self.events.push(event);
        self.waiting = step(&self.game, &mut self.p, &mut self.turns, Some(answer), note);
        self.game.check(&self.p).unwrap();
        self
    }

    /// The game must be waiting for a chance that can come out so.
    #[track_caller]
    pub fn draw(&mut self, luck: Luck) -> &mut Self {
        let fits = match (self.waiting, luck) {
            (Node::Chance(Chance::Dice(count)), Luck::Dice(dice)) => dice.len() == count,
            (Node::Chance(chance), _) => {
                chance.outcomes().iter().any(|&(listed, _)| listed == luck)
            }
            _ => false,
        };
        assert!(fits, "drew {luck:?}, but the game waits for {:?}", self.waiting);
        self.answer(Answer::Luck(luck))
    }

    /// The game must be waiting for exactly this many dice.
    #[track_caller]
    pub fn roll(&mut self, faces: &str) -> &mut Self {
        let is_one_die = self.waiting == Node::Chance(Chance::Die);
        self.draw(if is_one_die {
            Luck::Die(faces.parse().unwrap())
        } else {
            Luck::Dice(hand(faces))
        })
    }

    #[track_caller]
    pub fn choose(&mut self, decision: G::Decision, choice: G::Choice) -> &mut Self {
        assert!(self.choices(decision).contains(&choice), "{choice:?} is not legal");
        self.answer(Answer::Choice(choice))
    }

    #[track_caller]
    pub fn choices(&self, decision: G::Decision) -> Vec<G::Choice> {
        let (seat, mut choices) = (self.asked(), Vec::new());
        assert_eq!(self.waiting, Node::Decision(seat, decision));
        self.game.list_choices(self.game.view(&self.p, seat), decision, &mut choices);
        choices
    }

    /// The seat whose decision the game is waiting for.
    #[track_caller]
    pub fn asked(&self) -> usize {
        match self.waiting {
            Node::Decision(seat, _) => seat,
            waiting => panic!("the game waits for {waiting:?}"),
        }
    }
}
