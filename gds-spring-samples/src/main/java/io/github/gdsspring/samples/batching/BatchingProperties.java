package io.github.gdsspring.samples.batching;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * How the events are divided.
 *
 * @param batchSize the most events in one transaction
 * @param parallelism the most transactions at a time
 */
@ConfigurationProperties("samples.batching")
record BatchingProperties(
        @DefaultValue("1000") int batchSize,
        @DefaultValue("4") int parallelism) {

    BatchingProperties {
        Assert.isTrue(batchSize > 0, "batch-size must be at least 1");
        Assert.isTrue(parallelism > 0, "parallelism must be at least 1");
    }
}
