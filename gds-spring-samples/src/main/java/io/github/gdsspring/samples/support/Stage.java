package io.github.gdsspring.samples.support;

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

    /** Returns what a job returned, or ends the command if it was rejected or could not take its lock. */
    public <T> T require(Optional<T> outcome) {
        return outcome.orElseThrow(() -> new SampleException(
                "The job stored nothing: it was rejected as logged above, or another instance holds its lock."));
    }
}
