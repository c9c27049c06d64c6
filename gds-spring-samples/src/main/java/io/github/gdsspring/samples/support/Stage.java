package io.github.gdsspring.samples.support;

import io.github.gdsspring.publish.PublishSummary;
import java.util.Optional;
import org.springframework.beans.factory.BeanFactory;

/** The running application, as a sample's command sees it. */
public final class Stage {

    private final BeanFactory beans;
    private final Terminal terminal;

    public Stage(BeanFactory beans, Terminal terminal) {
        this.beans = beans;
        this.terminal = terminal;
    }

    public <T> T bean(Class<T> type) {
        return beans.getBean(type);
    }

    public Importer importer() {
        return bean(Importer.class);
    }

    /** Prints a line, formatted alike in every locale. */
    public void print(String format, Object... arguments) {
        terminal.print(format, arguments);
    }

    /** Prints the size of the input, and how many nodes and relationships it added. */
    public void printLoaded(int rows, long created) {
        print("Loaded %d rows: %s.", rows, created == 0 ? "nothing new" : created + " new nodes and relationships");
    }

    public void printStored(PublishSummary stored) {
        if (stored.changedNothing()) {
            print("Stored %s: nothing changed.", stored.layer().replace(",", ", "));
        } else {
            print(
                    "Stored %s: %d new, %d changed, %d removed, %d unchanged.",
                    stored.layer().replace(",", ", "),
                    stored.created(),
                    stored.changed(),
                    stored.removed(),
                    stored.unchanged());
        }
    }

    /** Returns what a job returned, or ends the command if it could not take its lock. */
    public <T> T require(Optional<T> outcome) {
        return outcome.orElseThrow(() -> new SampleException(
                "The job did not run, since another instance holds its lock. Try again when that has finished."));
    }
}
