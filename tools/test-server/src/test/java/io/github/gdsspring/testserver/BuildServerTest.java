package io.github.gdsspring.testserver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
@DisabledOnOs(OS.WINDOWS)
class BuildServerTest {

    @Test
    void aBuildGetsOneServerWhichEndsWhenTheBuildIsKilled(@TempDir Path folder) throws Exception {
        Process build = new ProcessBuilder("cat").start();
        List<ProcessHandle> started;
        try {
            BuildServer.Address first = new BuildServer(build.toHandle(), folder).address();

            assertThat(new BuildServer(build.toHandle(), folder).address()).isEqualTo(first);
            started = ProcessHandle.current().descendants().toList();
            assertThat(started).as("the build, the keeper and the server").hasSize(3);
        } finally {
            build.destroyForcibly().waitFor();
        }

        await().atMost(Duration.ofSeconds(60)).until(() -> started.stream().noneMatch(ProcessHandle::isAlive));
    }
}
