package io.github.gdsspring.embedded;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/**
 * The main class of the child JVM: runs Neo4j until standard input ends. The parent holds the other end of that pipe,
 * which the operating system closes however the parent dies.
 *
 * <p>This one class file is copied to the child, so it can have no nested classes and use nothing but the JDK.
 */
final class ServerLauncher {

    private ServerLauncher() {}

    /** Takes the milliseconds allowed for a clean shutdown, Neo4j's main class, and that class's arguments. */
    public static void main(String[] args) throws ReflectiveOperationException {
        long graceMillis = Long.parseLong(args[0]);
        startDaemon(() -> endWithParent(graceMillis));
        Object serverArguments = Arrays.copyOfRange(args, 2, args.length);
        Class.forName(args[1]).getMethod("main", String[].class).invoke(null, serverArguments);
        ignoreCtrlC();
    }

    /**
     * A terminal signals parent and child alike, but the parent needs the server while it shuts down. This replaces the
     * handler that Neo4j installed, by reflection because javac warns of any direct use of the JDK's only signal API.
     */
    private static void ignoreCtrlC() throws ReflectiveOperationException {
        Class<?> signal = Class.forName("sun.misc.Signal");
        Class<?> handler = Class.forName("sun.misc.SignalHandler");
        Object interrupt = signal.getConstructor(String.class).newInstance("INT");
        signal.getMethod("handle", signal, handler)
                .invoke(null, interrupt, handler.getField("SIG_IGN").get(null));
    }

    private static void endWithParent(long graceMillis) {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
            startDaemon(() -> System.exit(0));
            Thread.sleep(graceMillis);
        } catch (IOException | InterruptedException ex) {
            System.err.println("Lost the parent process: " + ex);
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    private static void startDaemon(Runnable task) {
        var thread = new Thread(task, "parent-watch");
        thread.setDaemon(true);
        thread.start();
    }
}
