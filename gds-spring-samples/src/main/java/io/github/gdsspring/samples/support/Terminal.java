package io.github.gdsspring.samples.support;

import io.github.gdsspring.operations.GdsListener;
import io.github.gdsspring.operations.Progress;
import java.io.PrintStream;
import java.util.Locale;

/** Prints results and, where a person is watching, a progress bar that the next line replaces. */
public final class Terminal implements GdsListener {

    private static final int BAR_WIDTH = 24;

    private final PrintStream out;
    private final PrintStream err;
    private final boolean interactive;
    private int drawnWidth;

    public Terminal(PrintStream out, PrintStream err, boolean interactive) {
        this.out = out;
        this.err = err;
        this.interactive = interactive;
    }

    @Override
    public synchronized void onProgress(Progress progress) {
        if (!interactive) {
            return;
        }
        Double percent = progress.percent();
        int filled = percent == null ? 0 : (int) (Math.min(percent, 100) * BAR_WIDTH / 100);
        String bar = String.format(
                Locale.ROOT,
                "[%s%s] %.40s, %d s",
                "#".repeat(filled),
                ".".repeat(BAR_WIDTH - filled),
                progress.task(),
                progress.elapsed().toSeconds());
        clearBar();
        err.print(bar + "\r");
        err.flush();
        drawnWidth = bar.length();
    }

    public synchronized void print(String format, Object... arguments) {
        clearBar();
        out.println(String.format(Locale.ROOT, format, arguments));
    }

    public synchronized void fail(String message) {
        clearBar();
        err.println(message);
    }

    private void clearBar() {
        if (drawnWidth > 0) {
            err.print(" ".repeat(drawnWidth) + "\r");
            err.flush();
            drawnWidth = 0;
        }
    }
}
