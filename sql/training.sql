-- Sampling, training and keeping current.  A document is text, ready-made tokens as
-- text[], or a wete_doc.

@use combine_and_final sample | wete_corpus | IMMUTABLE | 10000 | SUPPORT wete_merging_support

@use step merge | wete_corpus | STABLE | 10000
@use sampler_step merge | wete_corpus, int | STABLE | 10000
@use combine_and_final train | wete | STABLE | 1000000 | SUPPORT wete_merging_support

@use combine_and_final update | wete | STABLE | 1000000 | SUPPORT wete_merging_support

@use sampler_step remerge | wete, wete_corpus | STABLE | 10000
@use combine_and_final retrain | wete | STABLE | 1000000 | SUPPORT wete_merging_support

@for body in text | text[] | wete_doc
@use sampler_step sample | ${body} | IMMUTABLE | 150
@use step train | ${body} | STABLE | 150
@use sampler_step train | ${body}, int | STABLE | 150
@use sampler_step update | wete, ${body} | IMMUTABLE | 150
@use sampler_step retrain | wete, ${body} | STABLE | 150

@use sampler wete_sample | body ${body} | sample | sample | draw a sample of documents
@use sampler wete_train | body ${body}, topics int | train | train | train a topic model
@use aggregate wete_train(body ${body}) | train | train | 1000000000
@comment train a topic model, and choose its number of topics
@use sampler wete_update | model wete, body ${body} | update | update | teach a model new documents
@use sampler wete_retrain | model wete, body ${body} | retrain | retrain | bring a model up to date, keeping its ids and names
@end

@use aggregate wete_train(corpus wete_corpus) | merge | train | 1000000000
@comment train a topic model on the union of samples, and choose its number of topics
@use sampler wete_train | corpus wete_corpus, topics int | merge | train | train a topic model on the union of samples
@use sampler wete_retrain | model wete, corpus wete_corpus | remerge | retrain | bring a model up to date with the union of samples

-- This runs on the shards of an attached table that Citus has distributed.
@use step sample_tagged | record, int, jsonb | IMMUTABLE | 150
@use aggregate wete_sample_tagged(tagged record, dimensions int, options jsonb) | sample_tagged | sample | 1000000000
@comment draw a sample of the rows of an attached table
