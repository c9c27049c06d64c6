package io.github.gdsspring.pipeline;

import java.util.List;

/** A model that won a competition of candidates. */
public interface SupervisedModel extends Model {

    /** Returns the winner, from which this model was trained. */
    Trial bestTrial();

    /** Returns all that competed. */
    List<Trial> trials();
}
