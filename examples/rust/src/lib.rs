pub mod self_profile;
